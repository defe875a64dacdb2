cldelta_test(launch cldelta_launch)
