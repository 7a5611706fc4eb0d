def long_words(words, least):
    found = []
    for word in words:
        if len(word) >= least:
            found.append(word)
    return found
