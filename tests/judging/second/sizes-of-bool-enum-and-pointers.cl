// Sizeof Operator: bool, enums and pointers to each space have implementation-defined sizes.
// right: open
/* cldelta
global = [1]
local = [1]
[args]
out = { count = 3 }
*/
typedef struct { bool b[3]; char c; } B;
typedef struct { local int *l; private int *p; } P;
enum E { A, Z };
kernel void k(global int *out) { out[0] = sizeof(B); out[1] = sizeof(P); out[2] = sizeof(enum E); }
