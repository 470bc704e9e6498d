## What players are told of the owners' decisions.

maintenance = No new games for now: { $reason }
person-blocked = The bot's owner has blocked you. You can finish your games, and /privacy still works.
group-blocked = The bot's owner has blocked this group. Games that are dealt can be finished.
privacy-blocked = The bot's owner has blocked you. Your id stays on that list even if you erase the rest.
admin-not-owner = That is for the bot's owners, whose ids are in DURAK_OWNERS. Your id is { $id }.

## /admin. The words that follow it are the same in every language.

admin-figures =
    🛠 <b>The bot now</b>
    Games being played: { $games }
    Lobbies: { $lobbies }
    People at tables: { $seated }
    Games finished: { $finished }, in the last 24 hours: { $finished_lately }
    People: { $people }, groups: { $groups }, blocked: { $blocked }
admin-busiest = <b>Groups with the most tables</b>
admin-last-blocked = <b>Blocked most recently</b>
admin-help =
    <code>/admin block</code> or <code>/admin unblock</code>, with an id or a username
    <code>/admin maintenance</code> with a reason stops new deals
    <code>/admin maintenance off</code> allows them again
admin-unclear = After /admin write block, unblock or maintenance, or nothing to see the figures.
admin-whom = Name one person or group: an id, or a username with its @. A group's id starts with a minus.
admin-unknown-username = I know nobody with that username. Give their id.
admin-is-owner = An owner cannot be blocked.
admin-blocked = { $id } is blocked. Games that are dealt can be finished.
admin-unblocked = { $id } is unblocked.
admin-not-blocked = { $id } is not blocked.
admin-reason-needed = Add a reason for players to see (characters: { $limit } at most), or write off to allow deals again.
admin-maintenance-on = Maintenance: nothing new is dealt. The reason shown: { $reason }
admin-maintenance-off = Maintenance is off, and games are dealt.
