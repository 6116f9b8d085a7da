// expect: error 3
// message: 60000 x 60000 x 60000
sphere { 0, 1 pigment { density_file df3 "short.df3" } }
