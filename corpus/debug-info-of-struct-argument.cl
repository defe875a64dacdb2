/* cldelta
version = 1
global = [1]
options = "-g"

[args]
a = 0
*/
// The bug: The debug information of a struct argument uses an id that is not defined.
struct S {
  int m;
};

kernel void k(struct S a) {}
