// expect: error 5
// message: reserved word
#version 3.8;
#declare D = dictionary { .Width: 1, .list: array, .inner: dictionary }; #macro M(A, optional B) #end
#declare global["sphere"] = 1;
