package main

type fuzzCommand struct{}
