/* cldelta
version = 1
global = [1]

[args]
a = 0
out = { count = 1 }

[expect]
out = [1]
*/
// The bug: A value is lost across a `switch` of many empty cases.
kernel void k(int a, global int *out) {
  a = 1;
  switch (a) {
  case 181:
    break;
  case 167:
    break;
  case 123:
    break;
  case 112:
    break;
  case 67:
    break;
  case 175:
    break;
  case 133:
    break;
  case 178:
    break;
  case 12:
    break;
  case 47:
    break;
  case 180:
    break;
  case 146:
    break;
  case 110:
    break;
  case 18:
    break;
  case 93:
    break;
  case 27:
    break;
  case 60:
    break;
  case 116:
    break;
  case 83:
    break;
  case 105:
    break;
  case 38:
    break;
  case 28:
    break;
  case 159:
    break;
  case 2:
    break;
  case 71:
    break;
  case 63:
    break;
  case 117:
    break;
  case 126:
    break;
  case 33:
    break;
  case 143:
    break;
  case 114:
    break;
  case 55:
    break;
  case 32:
    break;
  case 34:
    break;
  case 160:
    break;
  case 122:
    break;
  case 85:
    break;
  case 95:
    break;
  case 169:
    break;
  case 177:
    a = 0;
  }
  *out = a;
}
