# The supervisor for a program that is started by a command. ../../languages/README.md describes its orders and signals.
# No module is loaded, so the Perl that every Debian and Ubuntu has is enough.
my $is_alone = delete($ENV{GRIDGRADE_SERVE}) eq "alone";
delete $ENV{PERL_BADLANG};
my $line = "";

sub fail { print STDERR "confine: $_[0]: $!\n"; exit 126 }

while (sysread STDIN, $line, 65536, length $line) {
    # A line that the last run did not read comes before the order.
    my ($order) = $line =~ /\0O([0-9a-f]*)\n\z/ or next;
    $line = "";
    my ($folder, @words) = split /\0/, pack("H*", $order), -1;
    my $child = fork // fail("fork");
    if ($child == 0) {
        while ((shift @words) =~ /^(\w+)=(.*)/s) { $ENV{$1} = $2 }
        chdir $folder or fail($folder);
        open STDIN, "<", $ENV{GRIDGRADE_INPUT} or fail("input") if $ENV{GRIDGRADE_INPUT};
        exec { $words[0] } @words;
        fail($words[0]);
    }
    waitpid $child, 0;
    # Signal 0 does nothing but ask whether there is any other process in the sandbox.
    my $report = sprintf "%d %d", $?, $is_alone && kill 0, -1;
    syswrite STDERR, "\0\eGGE\n";
    syswrite STDOUT, "\0\eGGE$report\n";
}
