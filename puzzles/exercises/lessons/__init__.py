"""The course's exercises, one module a lesson. Each function here is a model answer."""
