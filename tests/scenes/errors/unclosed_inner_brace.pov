// expect: error 7
// message: :7:9: error: this '{' is never closed
// The indentation shows which union lacks its brace, although the outer one is left open at the end.
#version 3.7;
union {
  #if (1) merge { #else union { #end box { 0, 1 } }
  union {
    sphere { 0, 1 }
  sphere { x, 1 }
}
