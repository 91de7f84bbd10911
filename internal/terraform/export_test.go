package terraform

// ResourceOf lets tests hold the tables to the providers' schemas.
var ResourceOf = resourceOf
