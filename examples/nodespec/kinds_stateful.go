package main

func statefulKinds() []kind { return nil }
