workspace(name = "scalegate")
