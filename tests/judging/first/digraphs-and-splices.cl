// C99 6.4.6 and 5.1.1.2: digraphs are tokens, and a backslash may split any token.
// right: valid
/* cldelta
global = [1]
[args]
out = { count = 2 }
[expect]
out = [12, 65]
*/
%:define JOIN(a, b) a %:%: b
kernel void k(global int *out) <% out<:0:> = JOIN(1, 2); ou\
t[1] = '\x41'; %>
