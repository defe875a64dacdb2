cldelta_test(reference cldelta_reference cldelta_process SHARDS 3)
