package main

type graphCommand struct{}
