// expect: error 5
// message: outside the array
#version 3.8;
#declare D = dictionary { .Width: 1, .list: array, .inner: dictionary }; #macro M(A, optional B) #end
#declare D.list[1e9] = 1;
