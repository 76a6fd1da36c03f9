"""The contests' forms, boards and sentences, shared by campaigns and the Arena.

Nothing here stores anything or knows who may see what: a page passes in only what its reader may
know. Put `{% include "contests/head.html" %}` in the page's head. Templates are in
templates/contests/, and each takes one object. The page supplies the `<form method="post">`, its
token and its own hidden fields round those that are forms.

Zones (`skin` is `skins.BATTLE` unless given):

    deploying.DeploymentForm(army, enemy, request.POST or None, start=None)
        deployment.html with form=… submit="Deploy" (and action=URL, if not the page's own)
        With aside=TEMPLATE, that template stands beside the field.
        `enemy` is an Army, or the line-ups it picks from. `start` is a Deployment to begin from.
        If `is_valid()`, save `form.deployment`. Otherwise show the page again with the form,
        to HTMX too: its coach and formation buttons post to the same place, and it answers them.
    coaching.counsel(army, enemy)           `.deployment`, `.forecast` and `.reasons`, by fresh dice
    fields.LineUp(deployment)               line_up.html with line_up=…
    battles.Battle(near, far, names)        battle.html with battle=…; `.verdict` is one sentence
        `near` is the reader's deployment, and `names` are the near and the far side's.
        With watch=True it plays itself out as the page opens.
    zone_rules.html with skin=…             the rules in a few lines

The standoff (`names` maps each seat to its name, and `reader` is a seat or None):

    choosing.ChoiceForm(standoff, seat, names, request.POST or None)
        choice.html with form=…; if `is_valid()`, save `form.choice`
    tables.RoundTable(standoff, names, reader, last=Round or None, chosen=seats)
        table.html with table=…
    rounds.Telling(round, names, reader)    round.html with telling=…; `.summary` is plain text
    rounds.intention(choice, names)         "attack Austria with 2"
    rounds.outcome(standoff, names, reader) who won, in a sentence
    standoff_rules.html                     the rules in a few lines

Single combat (`masters` name the two sides, the challenger's first):

    chaining.ChainForm(champion, request.POST or None, start=(), may_be_empty=False)
        chain.html with form=… submit="Seal the chain"; if `is_valid()`, save `form.chain`
    duelling.Replay(duel, masters)          duel.html with replay=…; `.verdict` is one sentence
    champion.html with champion=…           its hit points, pools, gear and special moves
    duel_rules.html                         the rules in a few lines
"""
