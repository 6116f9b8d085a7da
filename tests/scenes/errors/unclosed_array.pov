// expect: error 5
// message: :5:23: error: this '{' is never closed
// An array's braces count too.
#version 3.7;
#declare A = array[2] { 1, 2
sphere { 0, 1 }
