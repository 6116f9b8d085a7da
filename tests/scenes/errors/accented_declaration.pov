// expect: error 5
// message: as 'élève' does
// A word may begin with its accent.
#version 3.7;
#declare élève = 1;
