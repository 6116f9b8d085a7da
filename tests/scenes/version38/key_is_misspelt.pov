// expect: error 5
// message: has no key 'Widht'; did you mean 'Width'?
#version 3.8;
#declare D = dictionary { .Width: 1, .list: array, .inner: dictionary }; #macro M(A, optional B) #end
sphere { 0, D.Widht }
