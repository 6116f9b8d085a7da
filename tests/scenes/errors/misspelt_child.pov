// expect: error 3
// message: did you mean 'sphere'?
union { box { 0, 1 } shpere { 0, 1 } }
