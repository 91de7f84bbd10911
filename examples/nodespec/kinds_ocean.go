package main

func oceanKinds() []kind { return nil }
