recap-ongoing = *Under way*
recap-news = *Since you last played*
recap-no-news = Nothing has happened yet.
recap-latest = *The latest*
recap-earlier = The rest is in `/history 30` or `/chronicle`.
recap-more = … and { $count } more
recap-awaits = *Waiting for you*
recap-nothing-awaits = Nothing is waiting for you.
recap-table-awaits = *The table is waiting*
recap-table-awaits-nobody = The table is waiting for nobody.
recap-story = *The story so far*
plot-completed = 🔥 All Willpower returns to { $names }.
plugin-v20-story = Story
help-job-story =
    🏰 *Tell the story*
    `/say Back, you dogs!` has your character speak, and `/portrait` gives them a face.
    `/who Anselm: The abbey's porter` and `/place Mill: By the ford` write in the table's notebook.
    `/debt Yodok to Anselm: he saved his life` notes a debt.
    `/world`, `/plots` and `/debts` show it all.
    `/recap` brings you up to date, and `/chronicle` binds it as a book.
help-di = Has your character speak. What is said is always kept in the chronicle.
help-retrato = Gives a character a portrait, from the picture that you attach.
help-llevar = Brings characters to this channel, or takes them to another.
help-quien =
    Notes something about someone, or shows what is known.
    With `secret` after the name, only Storytellers read it. `/who delete Name 2` removes a line.
help-lugar = Notes something about a place, or shows what is known.
help-mundo = Lists the notebook's people, places and plots.
help-trama =
    Opens or closes a plot. Closing it restores all Willpower.
    Anyone adds a line with `/plot Name: text`. With only characters, it restores their Willpower and closes nothing.
help-tramas = Lists the open plots.
help-deuda = Notes a debt. `/debt settle 1` ends it.
help-deudas = Lists the open debts, everyone's or one person's.
help-resumen =
    Brings you up to date: the story, your character, your debts and what awaits you.
    A Storyteller tells the story in their own words with `/recap write` and the text.
help-estadisticas = Counts the rolls, successes and botches of the whole game.
story-night = night { $number }
story-a-person = person
story-a-place = place
story-a-plot = plot
story-a-line = name: text
story-a-debt = debtor to creditor: reason
story-every-person = People
story-every-place = Places
story-every-plot = Plots
story-every-debt = Debts
story-so-far = The story in brief
story-and-more = and { $count } more, which `/search` finds.
story-empty = The notebook is still blank. Anyone can write in it: `/who Anselm: The abbey's porter`, `/place Mill: By the ford`.
story-no-lines = Nothing is noted yet.
story-unknown-person = I know nothing of “{ $name }”. To note something, put a colon after the name: `/who Name: text`.
story-unknown-place = I do not know the place “{ $name }”. To note it, put a colon after the name: `/place Name: text`.
story-unknown-plot = There is no plot “{ $name }”. A Storyteller opens one with `/plot new Name: text`.
story-new-or-known = The notebook already has { $known }. Is “{ $name }” the same, or new?
story-line-too-long = That has { $length } characters, and a line holds { $limit }. Split it into several.
story-too-many-entries = The notebook already has { $limit } entries, and holds no more. Delete one.
story-too-many-lines = That entry already has { $limit } lines. Delete one.
story-too-many-debts = There are already { $limit } debts. Delete one.
story-too-many-summaries = There are already { $limit } recaps, and no more fit.
story-line-is-secret = Only Storytellers will read this.
story-entry-is-hidden = Hidden until you use `/reveal`.
story-no-such-line = { $name } has no such line.
story-not-your-line = Only a line's author or a Storyteller can delete it.
story-line-erased = 🗑️ Line { $number } of { $name } is deleted.
story-erased = 🗑️ { $name } leaves the notebook.
story-plot-opened = A plot opens,
story-plot-closed = 🧵 The plot { $name } is closed.
story-plot-is-closed = closed
story-closed-already = The plot “{ $name }” is already closed.
story-which-plot = Which plot is closed?
story-only-willpower = None: only Willpower
story-no-plots = There are no open plots. A Storyteller opens one with `/plot new Name: text`.
story-open-plots = *Open plots*
story-owes = { $debtor } owes { $creditor }
story-debts = *Debts*
story-no-debts = There are no open debts. Note one like this: `/debt Name to Other: reason`.
story-no-such-debt = There is no debt { $number }. `/debts` has the numbers.
story-not-your-debt = That is for whoever noted the debt, whoever is owed, or a Storyteller.
story-debt-is-hidden = Hidden until you use `/reveal { $number }`.
story-debt-settled = ⚖️ { $debtor } settles the debt to { $creditor }.
story-settled-already = That debt is already settled.
story-is-settled = settled
story-debt-erased = 🗑️ Debt { $number } is deleted.
story-send-a-portrait = Send me the picture for the portrait of { $name }.
story-portrait-kept = 🖼️ { $name } now has a portrait.
story-portrait-dropped = 🖼️ { $name } no longer has a portrait.
story-portrait-too-large = That picture is over { $megapixels } megapixels. Send a smaller one.
story-not-a-picture = I cannot read that file as a picture. A JPEG, PNG, WebP or GIF will do.
story-brought =
    🚪 { $names } { $count ->
        [one] is
       *[other] are
    } in { $channel }.
story-reminder = ⏰ { $who }, this still awaits you:
story-what-befell = *What has happened*
story-died = ⚰️ { $name } died.
story-revived = { $name } was not dead after all.
story-torpor = ⚰️ { $name } fell into torpor.
story-rose = 🌘 { $name } rose from torpor.
story-embraced = 🦇 { $name } was Embraced.
story-summary-is-public = The whole table reads a recap. `/note` is for something of your own. Shall I publish it?
story-publish = Publish
story-no-summary = No recap has been written.
story-summary-erased = 🗑️ The latest recap is deleted.
story-tally =
    { $rolls ->
        [one] 1 roll
       *[other] { $rolls } rolls
    }, { $won } successful and { $botches ->
        [one] 1 botch
       *[other] { $botches } botches
    }
story-luck = Dice that reached the difficulty: { $hits }. The odds gave { $expected }.
story-no-rolls = There are no rolls to count yet.
story-played-by = played by { $name }
