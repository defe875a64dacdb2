cldelta_test(report cldelta_report)
