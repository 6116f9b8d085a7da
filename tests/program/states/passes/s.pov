// The state files beside this scene hold its checksum and those of its includes: change none of them.
// They were saved by runs that named it "./s.pov", so red pixels come from them and green ones are new.
#version 3.7;
global_settings { assumed_gamma 1 }
#include "parts/colours.inc"
background { rgb (strcmp(input_file_name, "./s.pov") = 0 ? Saved : New) }
#if (frame_number = 3 & strcmp(input_file_name, "./s.pov") = 0) #error "cut off" #end
