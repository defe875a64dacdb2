/* cldelta
version = 1
global = [1]
options = "-g"
*/
// The bug: The build option `-g` is refused.
kernel void k(void) {}
