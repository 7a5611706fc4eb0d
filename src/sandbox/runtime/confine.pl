# Makes the system calls that its arguments list, and then becomes the command after "--". Node cannot make them itself.
# ../system-calls.ts describes the list. No module is loaded, so the Perl that every Debian and Ubuntu has is enough.
my @results;

sub fail { print STDERR "confine: $_[0]: $!\n"; exit 126 }

sub serve_as_init {
    my $child = fork // fail("fork");
    return if $child == 0;
    1 until wait == $child;
    exit($? & 127 ? 128 + ($? & 127) : $? >> 8);
}

while ((my $step = shift @ARGV) ne "--") {
    if ($step eq "init") { serve_as_init(); next }
    my ($name, $number, @words) = split / /, $step;
    my $filter;
    my @values = map {
        my ($kind, $rest) = (substr($_, 0, 1), substr($_, 1));
        $kind eq "x" ? pack("H*", $rest)
          : $kind eq "f" ? pack("S x6 P", length($rest) / 16, $filter = pack("H*", $rest))
          : $kind eq "r" ? $results[-$rest]
          : 0 + $_
    } @words;
    push @results, syscall($number, @values);
    # 17 says that a folder or file is there already.
    fail($name) if $results[-1] < 0 && $! != 17;
}
# Some releases of unshare leave these ignored.
$SIG{INT} = $SIG{TERM} = "DEFAULT";
exec { $ARGV[0] } @ARGV;
fail($ARGV[0]);
