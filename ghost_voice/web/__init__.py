"""The table view in a browser: one more screen, and one more source of intents.

    the loop's thread                         the server's thread
    PageScreen -> Showing ------------------> Feed -> state, as server-sent events -> page/
    taps.take  <- Laptop.soon <-------------- routes <- guards <---------------------- page/

The loop only ever swaps one frozen `Showing` for the next, so nothing that a phone does can hold it up.
"""
