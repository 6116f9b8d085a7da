// expect: error
// message: this file is UTF-16
#include "utf16.inc"
