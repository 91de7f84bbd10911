package main

func schedulingKinds() []kind { return nil }
