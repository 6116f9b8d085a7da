// expect: ok
// message: the scene is empty
