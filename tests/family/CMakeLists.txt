cldelta_test(family cldelta_family)
