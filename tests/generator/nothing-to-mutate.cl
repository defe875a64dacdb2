/* cldelta
global = [2, 2]
local = [1, 1]
offset = [1, 1]
options = "-cl-opt-disable"
queue = "out-of-order"

[args]
a0 = 0
a1 = 0
a2 = 0
a3 = 0
a4 = 0
a5 = 0
a6 = 0
a7 = 0
a8 = 0
a9 = 0
a10 = 0
a11 = 0
a12 = 0
a13 = 0
a14 = 0
a15 = 0
a16 = 0
a17 = 0
a18 = 0
a19 = 0
*/
// No code to change, no room for another parameter, and every setting made.
__attribute__((reqd_work_group_size(1, 1, 1)))
kernel void k(int a0, int a1, int a2, int a3, int a4, int a5, int a6, int a7, int a8, int a9,
              int a10, int a11, int a12, int a13, int a14, int a15, int a16, int a17, int a18, int a19) {}
