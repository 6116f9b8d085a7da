// expect: error 3
// message: 'declare'
#declar A = 1;
