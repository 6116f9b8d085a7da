# bash completion for sdlrender. The options, and the kinds of their values, come from its own --help.
# shellcheck shell=bash

_sdlrender() {
  local word=$2 previous=$3 help kind=
  help=$("$1" --help)
  if [[ $previous =~ ^-[a-zA-Z-]+$ && $help =~ ($'\n  '|,)$previous(,[a-z-]+)?' '([^ ]+) ]]; then
    kind=$(tr -d '[]' <<<"${BASH_REMATCH[3]}")
  fi
  case $kind in
    FILE) mapfile -t COMPREPLY < <(compgen -f -- "$word") ;;
    FOLDER) mapfile -t COMPREPLY < <(compgen -d -- "$word") ;;
    *'|'*) mapfile -t COMPREPLY < <(compgen -W "${kind//|/ }" -- "$word") ;;
    ?*) COMPREPLY=() ;;
    *)
      if [[ $word == -* ]]; then
        mapfile -t COMPREPLY < <(compgen -W "$(grep -o -e '--[a-z][a-z-]*' <<<"$help" | sort -u)" -- "$word")
      else
        mapfile -t COMPREPLY < <(compgen -d -- "$word"; compgen -f -- "$word" | grep -iE '\.(sdl|pov|json|ini|glb|gltf|obj|ply|stl)$')
      fi
      ;;
  esac
}

complete -o filenames -F _sdlrender sdlrender
