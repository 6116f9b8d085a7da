// expect: error 5
// message: has no key 'iner'; did you mean 'inner'?
#version 3.8;
#declare D = dictionary { .Width: 1, .list: array, .inner: dictionary }; #macro M(A, optional B) #end
#declare D.iner.size = 1;
