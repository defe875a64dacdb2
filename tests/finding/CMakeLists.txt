cldelta_test(finding cldelta_finding)
