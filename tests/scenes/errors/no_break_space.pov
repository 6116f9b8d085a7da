// expect: error 3
// message: no-break space
sphere { 0, 1 }
