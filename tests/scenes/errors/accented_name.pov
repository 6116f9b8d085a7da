// expect: error 5
// message: :5:13: error: only comments and strings may hold characters outside ASCII, as 'Größe' does
// The word is quoted whole, and not as the unknown name 'Gr'.
#version 3.7;
sphere { 0, Größe }
