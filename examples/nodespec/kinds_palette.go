package main

func paletteKinds() []kind { return nil }
