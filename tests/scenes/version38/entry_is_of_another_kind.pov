// expect: error 5
// message: the entry 'list', which is an array
#version 3.8;
#declare D = dictionary { .Width: 1, .list: array, .inner: dictionary }; #macro M(A, optional B) #end
sphere { 0, D.list }
