// expect: error 6
// message: :6:16: error: this '{' is never closed
// message: :7:1: note: expected an item of 'sphere' or its closing '}', found 'box'
// The error is at the brace, and a note shows where the reading stopped.
#version 3.7;
union { sphere { 0, 1 pigment { rgb 1 }
box { 0, 1 } }
