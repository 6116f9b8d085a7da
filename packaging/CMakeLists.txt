# Two components, and a .deb for each: the program, and the library for developers.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(private_folder ${CMAKE_INSTALL_LIBDIR}/sdlrender)
set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/sdlrender)
get_property(modules GLOBAL PROPERTY SDLRENDER_MODULES)
get_property(folders GLOBAL PROPERTY SDLRENDER_FOLDERS)
get_property(packages GLOBAL PROPERTY SDLRENDER_PACKAGES)
list(REMOVE_ITEM folders sdl_app sdl_preview sdl_lsp)

file(RELATIVE_PATH to_modules ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/sdlrender)
# One search path serves both the build folder and the installed copy. To have room for rewriting one, CMake would pad
# it with an empty entry, and the loader would then look for libraries in the working directory, among the scenes.
set_target_properties(sdlrender PROPERTIES INSTALL_RPATH "$ORIGIN/modules;$ORIGIN/${to_modules}")
set_target_properties(sdlrender ${modules} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON BUILD_WITH_INSTALL_RPATH ON)

install(TARGETS sdlrender ${modules} RUNTIME COMPONENT program LIBRARY DESTINATION ${private_folder} COMPONENT program)
install(FILES sdlrender.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT program)
install(FILES completion.bash RENAME sdlrender DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions
        COMPONENT program)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT program)

include(levels.cmake)

# The link called povray has a folder to itself, so that it never clashes with POV-Ray's own package.
file(RELATIVE_PATH to_program ${CMAKE_INSTALL_FULL_LIBEXECDIR}/sdlrender ${CMAKE_INSTALL_FULL_BINDIR}/sdlrender)
set(link ${CMAKE_CURRENT_BINARY_DIR}/povray)
file(CREATE_LINK ${to_program} ${link} SYMBOLIC)
install(FILES ${link} DESTINATION ${CMAKE_INSTALL_LIBEXECDIR}/sdlrender COMPONENT program)

install(TARGETS sdl_api sdl_options ${folders} EXPORT sdlrender ARCHIVE DESTINATION ${private_folder} COMPONENT library)
install(EXPORT sdlrender FILE sdlrender-targets.cmake NAMESPACE sdlrender:: DESTINATION ${config_folder} COMPONENT library)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/api/include/ TYPE INCLUDE COMPONENT library)
target_include_directories(sdl_api INTERFACE $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
configure_package_config_file(sdlrender-config.cmake.in sdlrender-config.cmake
  INSTALL_DESTINATION ${config_folder} PATH_VARS private_folder)
write_basic_package_version_file(sdlrender-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/sdlrender-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/sdlrender-config-version.cmake
        DESTINATION ${config_folder} COMPONENT library)

file(STRINGS ${PROJECT_SOURCE_DIR}/scripts/packages.txt development_packages REGEX "-dev$")
list(JOIN development_packages ", " development_packages)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The sdlrender authors")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME sdlrender)
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION "Renders .pov and .sdl scenes, and can stand in for the povray command.")
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_RECOMMENDS "fonts-dejavu-core, povray-includes")
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SUGGESTS "ffmpeg, openmpi-bin")
set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libsdlrender-dev)
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION "The C++ library, for find_package(sdlrender).")
set(CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS "sdlrender (= ${PROJECT_VERSION}), ${development_packages}")
include(CPack)
