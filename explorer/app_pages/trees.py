from explorer.widgets.stage import show_stage

show_stage("trees")
