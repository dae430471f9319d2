tinytest::test_package("tiecast")
