# bash completion for sdlrender. The options come from its own --help.
# shellcheck shell=bash

_sdlrender() {
  local word=$2 previous=$3
  case $previous in
    --integrator) mapfile -t COMPREPLY < <(compgen -W 'path classic' -- "$word") ;;
    --tonemap) mapfile -t COMPREPLY < <(compgen -W 'aces reinhard clip' -- "$word") ;;
    --port) COMPREPLY=() ;;
    -L | --library) mapfile -t COMPREPLY < <(compgen -d -- "$word") ;;
    -o | --output) mapfile -t COMPREPLY < <(compgen -f -- "$word") ;;
    *)
      if [[ $word == -* ]]; then
        mapfile -t COMPREPLY < <(compgen -W "$("$1" --help | grep -o -e '--[a-z][a-z-]*')" -- "$word")
      else
        mapfile -t COMPREPLY < <(compgen -d -- "$word"; compgen -f -- "$word" | grep -iE '\.(sdl|pov|json|ini)$')
      fi
      ;;
  esac
}

complete -o filenames -F _sdlrender sdlrender
