// expect: error 5
// message: expected a string
#version 3.8;
#declare D = dictionary { .Width: 1, .list: array, .inner: dictionary }; #macro M(A, optional B) #end
#declare A = D[0];
