// expect: error 5
// message: index -0.5 is outside the array
#declare List = array[3] { 1, 2, 3 }
#declare Second = List[1 - 1e-9] + List[-1e-12];
#declare First = List[-0.5];
