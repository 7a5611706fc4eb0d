/** A Python function that prints the name of an action if the action works. */
export const attemptInPython = `def attempt(name, action):
    try:
        action()
        print(name, end=" ")
    except Exception:
        pass`;
