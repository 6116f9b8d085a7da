// expect: error 5
// message: error: expected an item of 'sphere' or its closing '}', found 'phong'
// A brace that is missing further on is not blamed.
#version 3.7;
sphere { 0, 1 phong 1 }
box { 0, 1
