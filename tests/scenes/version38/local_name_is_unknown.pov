// expect: error 5
// message: 'Size', which is not a local name
#version 3.8;
#declare D = dictionary { .Width: 1, .list: array, .inner: dictionary }; #macro M(A, optional B) #end
#macro N() sphere { 0, local.Size } #end N()
