// expect: error 5
// message: is not a dictionary
#version 3.8;
#declare D = dictionary { .Width: 1, .list: array, .inner: dictionary }; #macro M(A, optional B) #end
#declare D.Width.more = 1;
