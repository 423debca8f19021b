from cotext.cli.main import main

main(prog_name="cotext")
