// expect: error 5
// message: no element 1
#version 3.8;
#declare D = dictionary { .Width: 1, .list: array, .inner: dictionary }; #macro M(A, optional B) #end
#declare {A, B} = array { 1 };
