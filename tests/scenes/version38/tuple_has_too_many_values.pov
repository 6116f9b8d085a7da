// expect: error 5
// message: each of the 2 places
#version 3.8;
#declare D = dictionary { .Width: 1, .list: array, .inner: dictionary }; #macro M(A, optional B) #end
#declare (A, B) = (1, 2, 3);
