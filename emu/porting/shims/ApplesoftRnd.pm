# Has an unmodified Perl port draw the listing's random numbers, and never sleep. PERL5OPT names this module.
package ApplesoftRnd;
use strict;

open my $stream, '<', $ENV{APPLESOFT_RND} or die "cannot read APPLESOFT_RND: $!\n";
open my $log, '>>', $ENV{APPLESOFT_DRAWS} or die "cannot write APPLESOFT_DRAWS: $!\n";
my @numbers = <$stream>;
close $stream;
my %spared = map { $_ => 1 } split /\n/, $ENV{APPLESOFT_SPARED} // '';
$| = 1;

*CORE::GLOBAL::rand = sub (;$) {
    my ($package, $file, $line) = caller;
    my $place = ($file =~ s{.*[/\\]}{}r) . ":$line";
    return CORE::rand($_[0] || 1) if $spared{$place} or $package eq 'File::Temp';
    syswrite $log, (-s STDOUT || 0) . " $place\n";
    @numbers or die "the port has drawn far more random numbers than the listing\n";
    return shift(@numbers) * ($_[0] || 1);
};
*CORE::GLOBAL::sleep = sub (;$) { $_[0] };
$List::Util::RAND = sub { CORE::GLOBAL::rand() };

1;
